import lintel

dungeon = lintel.generate("Rusty")

report = dungeon.check()
assert report, report.text
print(report.text, dungeon.export("text").text, sep="")

game = dungeon.play()
print(game.send({"command_type": "advance_time", "n": 2, "unit": "second"}))
