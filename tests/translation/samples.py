"""Model-written sentences: a source, a reference, and a candidate."""

SOURCE = "Der Bürgermeister sagte am Montag, dass die Stadt kein Geld für eine neue Schule hat."
REFERENCE = "There's no money in the city for a new school, the mayor said on Monday."
LITERAL = "The mayor said on Monday that the city has no money for a new school."
FREE = "Speaking on Monday, the mayor admitted a new school was beyond the town's means."

CHINESE = {
    "source": "美国 总统 今天 表示 , 政府 将 向 地震 灾区 提供 更 多 援助 , 并 派遣 救援 队 .",
    "reference": "the us president said today that the government would give more aid to the"
    " earthquake zone and send rescue teams .",
}
BROKEN = "the president today said that the government will be more to the earthquake , and sent ."
FLUENT = (
    "the u.s. president stated today that the government will provide more aid to the"
    " quake-stricken area and dispatch rescue teams ."
)
