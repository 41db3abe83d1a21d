"""Build the board and run the shell."""

from tenohira.shell.boot import boot

shell = boot()
shell.start()
shell.run()
