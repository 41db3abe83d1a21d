"""Build the board and run the shell."""

from tenohira.shell.boot import boot

shell = boot(resuming=True)
shell.start()
shell.run()
