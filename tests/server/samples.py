"""Texts that any usable model gets right."""

import random
import re

# Model-written, in a chatbot's own voice.
CHATBOT = (
    "Building a sustainable exercise routine requires consistency, patience, and a clear"
    " understanding of your goals. First and foremost, it is essential to start gradually, as this"
    " helps prevent injury and fosters long-term motivation. Additionally, proper nutrition plays a"
    " crucial role in recovery, so it is important to maintain a balanced diet. Furthermore,"
    " tracking your progress can significantly enhance accountability. Ultimately, by prioritizing"
    " these key principles, you can cultivate a healthier and more fulfilling lifestyle."
)

# From Jerome K. Jerome's Three Men in a Boat (1889), in the public domain.
CASUAL = (
    "I remember going to the British Museum one day to read up the treatment for some slight"
    " ailment of which I had a touch - hay fever, I fancy it was. I got down the book, and read all"
    " I came to read. I forget which was the first distemper I plunged into. I sat for awhile,"
    " frozen with horror. I had walked into that reading-room a happy, healthy man. I crawled out a"
    " decrepit wreck. I went to my medical man. He is an old chum of mine, and feels my pulse, and"
    " looks at my tongue, and talks about the weather, all for nothing. So I went straight up and"
    " saw him. I did not open it. I took it to the nearest chemist's, and handed it in. The man"
    " read it, and then handed it back. He said he didn't keep it."
)


def chatbot_posts(count, paragraphs=1):
    """Distinct posts, so that no cache can answer for them."""
    return [f"Tip {number}. " + "\n\n".join([CHATBOT] * paragraphs) for number in range(count)]


def casual_posts(count):
    sentences, chance = re.split(r"(?<=\.) ", CASUAL), random.Random(0)
    return [" ".join(chance.sample(sentences, 6)) for _ in range(count)]
