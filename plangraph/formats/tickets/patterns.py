"""The ways of writing a ticket, and a list of them."""

import re

from plangraph.formats.tickets.layout import NUMBER
from plangraph.model import translations
from plangraph.model.translations import any_of

LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]*)\)")
_PATH = r"(?:(?:[\w.-]+/)*?(?P<feature>(?!\.\./)[\w.-]+)/issues/|(?:\.\.?/|issues/){1,2})"
_SLUG = r"-[0-9-]*[^\W\d][\w-]*(?:\.(?!md\b)[\w-]+)*(?:\.md)?"
_AND = rf"\band\b|{any_of(*translations.AND)}(?=\s*#?[0-9])"
_PADDED = r"#?0+[1-9][0-9]*[a-z]?(?![\w/]|[:.-][0-9])"
# A title can follow a gap too, and may start with a count. So the next number is padded, last, or before the same gap.
_GAP = "|".join(
    rf"{gap}(?={_PADDED}|#?[0-9]{{1,2}}(?:\s*(?:\.?$|[;\u00b7])|{gap}#?[0-9]{{1,2}}\b))"
    for gap in (r"\s*\u00b7\s*", r"\s+/\s+", r"\s+")
)
_JOINER = rf"(?:\s*(?:(?:[,;&+\u3001\uff0c\uff1b]|{_AND})\s*)+|{_GAP})"
_THROUGH = rf"[-\u2013~]|\.\.|\s(?:\u2013|to|through)\s|\s?{any_of(*translations.THROUGH)}\s?"
MARK = r"\s*(?:[\u2014\u2013:\uff1a\u00b7]|-+\s|(?<=\s)/\s(?![0-9]))"
"""Stands between a ticket and its title."""
TRACKER_NUMBER = re.compile(rf"#[1-9][0-9]* (?=0+[1-9][0-9]* [^\W\d]|[0-9]{{2,4}}{MARK})")
"""As the `#21` in `#21 01 Doors`, where the ticket is also an issue on GitHub."""
CODE = re.compile(r"(?<![\w/-])[A-Z][A-Z0-9]{0,9}(?:-[A-Z]{1,4})?-?[0-9]{1,4}[a-z]?(?![A-Za-z0-9]|[.-][0-9])")
"""Such as `WEB-S2`."""
REFERENCE = re.compile(
    rf"(?P<lead>(?:tickets?|issues?)\s*#?|#|{_PATH})?(?P<first>{NUMBER})(?P<slug>{_SLUG})?"
    rf"(?:(?:{_THROUGH})#?(?P<last>{NUMBER})(?={_JOINER}|[\s.]*$|{MARK}))?"
    rf"(?![a-z0-9%/]|[.-][0-9])(?:(?P<joiner>{_JOINER})|(?P<mark>{MARK})|(?P<end>\s*(?:[.\u3002]|$)))?",
    re.IGNORECASE,
)
"""A ticket or a range, and what follows it."""
MENTION = re.compile(rf"(?<![a-z0-9_.#-])(?<![0-9]:){REFERENCE.pattern}", re.IGNORECASE)
"""As `REFERENCE`, anywhere in a text."""
LISTED_CODE = re.compile(rf"(?P<code>{CODE.pattern})(?:{_JOINER}|(?P<last>{MARK}|\s*[.\u3002]?$))")
TITLED_CODE = re.compile(rf"(?:[,;\u3001\uff0c\uff1b]|\band)\s*(?={CODE.pattern}{MARK})")
NEXT = re.compile(rf"(?:(?P<semicolon>[;\uff1b])|(?P<comma>[,\u3001\uff0c]|\band\b)|[&+\u00b7]|{_AND})\s*(?:and\s+)?")
"""Where a title may end and another ticket start."""
