"""Which files a task writes, going by its sentence."""

import re

_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()\s]*+\)")
# Brackets are part of a path only when they close within it, as in app/(shop)/[id]/page.tsx.
# `(?>(?:…)+)` stands for `(?:…)++`, which matches wrongly before Python 3.11.5.
_WORD = re.compile(
    r"(?>(?:[A-Za-z0-9_@$*./\\+~-]|(?<=/)\([\w.-]++\)(?=/)|(?<=[/\[])\[++[\w.-]++\]++|\{[\w,.-]++\})+)(\()?"
)
_EXTENSION = re.compile(r"\.([a-z][a-z0-9]{0,9})$")
_USUAL_EXTENSION = re.compile(
    "astro|bash|bat|bicep|c|cc|cfg|cjs|cmake|conf|cpp|cs|cshtml|csproj|css|csv|dart|erb|exs?|go|gradle|graphql|h|hpp"
    "|html|ini|ipynb|java|jsonc?|jsx?|kts?|less|lock|lua|mdx?|mjs|mod|php|plist|prisma|properties|proto|ps1|py"
    "|razor|rb|rs|rst|s[ac]ss|scala|sh|sln|sol|sql|svelte|swift|tf|toml|tsx?|txt|vue|xa?ml|ya?ml|zig"
)
_WHOLE_NAME = re.compile(
    r"(?:Make|Docker|Container|Just|Gem|Rake|Proc|Pod|Jenkins|Caddy)file(?:\.[a-z]+)?|LICENSE|CODEOWNERS"
    r"|\.(?:env(?:\.[a-z.]+)?|[a-z]+(?:ignore|rc|config|attributes))"
)
_LIBRARY = re.compile(
    r"(?:(?i:node|next|nuxt|nest|vue|react|express|chart|three|d3|alpine|pdf|video|day|moment|nextauth)"
    r"|Auth|Commander|Decimal|Passport)\.js"
)
_OWN_DOCUMENT = re.compile(r"(?:(?:.*/)?specs/[^/]+/|\.{1,2}/)?(?:plan|spec|research|data-model|quickstart|tasks)\.md")
_ONLY_READ = re.compile(
    r"\b(?:(?i:per|see|from|using|following|against|tests? for|query|read|review|run)"
    r"|GET|POST|PUT|PATCH|DELETE)[\s`(:]*+$"
)
_JOINER = re.compile(r"[\s`]*+(?:[,\u3001\uff0c]\s*+(?:and\b)?|and\b)[\s`]*+")


def written_files(text: str) -> list[str]:
    """The first file that the text names, and those joined to it by nothing but a comma or `and`."""
    text = _LINK.sub(r"\1", text).replace("**", " ")
    files: list[str] = []
    end, is_only_read = 0, False
    for word in _WORD.finditer(text):
        if not _is_file(path := word[0].rstrip(".")) or text.startswith("()", word.end()):
            continue
        between, end = text[end : word.start()], word.end()
        if not _JOINER.fullmatch(between):
            if files:
                break
            is_only_read = _ONLY_READ.search(between[-20:]) is not None
        if not is_only_read and not _OWN_DOCUMENT.fullmatch(path):
            files.append(path)
    return files


def _is_file(path: str) -> bool:
    folder, _, name = path.replace("\\", "/").rpartition("/")
    if _WHOLE_NAME.fullmatch(name):
        return True
    if not (extension := _EXTENSION.search(name)) or extension.start() == 0 or folder.startswith("//"):
        return False
    if not folder or folder.startswith("/"):
        # Without a folder to go by, `Settings.level` is code and `Node.js` a product.
        return bool(_USUAL_EXTENSION.fullmatch(extension[1])) and not _LIBRARY.fullmatch(path)
    return True
