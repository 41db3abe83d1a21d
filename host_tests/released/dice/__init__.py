TITLE = ("Dice", "さいころ")
TAGLINE = ("Roll to twenty", "合計20を目指す")
ORDER = 9
