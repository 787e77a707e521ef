"""Files of translations, and what judging them needs."""
