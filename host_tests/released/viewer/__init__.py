TITLE = ("Viewer", "表示")
TAGLINE = ("Uses the first release's ways", "表示")
ORDER = 9
