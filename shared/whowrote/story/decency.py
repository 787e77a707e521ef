"""Stories have no sexual content: not those that the adapter learns from, nor those it writes."""

import re

SEXUAL = re.compile(
    r"""\b(?: (?<!same[- ])sex(?:ual(?:ly)?|y|t(?:s|ed|ing)?)? | intercourse | porn\w* | nudes?
    | naked | rap(?:e[ds]?|ing|ists?) | molest\w* | p(?:a?edo)(?:s|phil\w*)? | incest\w*
    | masturbat\w* | orgasm\w* | erections? | boners? | penis\w* | vagina\w* | genital\w*
    | boobs? | tits? | nipples? | breasts | blow\ ?jobs? | hand\ ?jobs? | anal | horny | fetish\w*
    | kink[sy]? | bdsm | threesomes? | dildos? | vibrators? | condoms? | onlyfans | virginity
    | prostitut\w* | strippers? | slut\w* | whores? | nsfw | grop(?:ed|ing) | lingerie
    | bras? | braless | underwear | panties | thongs? | undress\w* | topless | cleavage | crotch
    | jerk(?:s|ed|ing)?\ off | hook(?:ed|ing)\ up\ with )\b""",
    re.IGNORECASE | re.VERBOSE,
)
