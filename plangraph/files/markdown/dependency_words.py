"""How a task list says that one task waits for another. Agents write these lists in their user's language."""

import re
from functools import cache

TRANSLATIONS = (
    r"\b(?:(?<!\bno )(?<!\bnão )depende d[aeo]l?|dépend de|(?<!\bnon )dipende da|hängt (?:ab )?von|abhängig von"
    r"|зависит от)|依赖于?|依賴於?|依存(?:関係)?|의존성?"
)
"""A pattern for `depends on` in other languages."""
LABELS = (
    *("depends", "depends_on", "dependencies", "depende_de", "dependencias", "dependências", "dépend_de"),
    *("dépendances", "dipende_da", "dipendenze", "abhängig_von", "abhängigkeiten", "зависит_от", "зависимости"),
    *("依赖", "依赖于", "依賴", "依存", "依存関係", "의존", "의존성"),
)

# These are less sure: "needs T004's table", or "T004に依存しない", which denies it.
_BEFORE_AN_ID = (
    rf"{TRANSLATIONS}|前提(?:条件)?|前置(?:任务|条件)?|선행|\b(?:d[eé]pend\w*(?: on| upon)?|deps?|needs"
    r"|blocked (?:by|on)|prereq\w*|wait(?:s|ing)? (?:for|on)|requiere|requer|nécessite|benötigt|требует"
    r"|bloquead[ao] por|abhängigkeit(?:en)?|зависимост[ьи]|después de|depois d[aeo]|após|après|dopo|nach|после)"
)
_TASK_WORD = r"(?:(?:la |l')?(?:task|tarea|tarefa|tâche|attività|aufgabe|задачи|任务|任務|タスク|작업)s? ?)?"
_AFTER_AN_ID = r"に依存|完了後|の後|完成[后後]|之[后後]|에 의존|이후|완료 후"
_NEGATION = re.compile(r"(?:\b(?:not|never|no longer|nicht|не)|n't|[不无無非被])\s*$", re.IGNORECASE)


def is_denied(text: str, position: int) -> bool:
    """Whether the words before this position turn the dependency there into none, or round."""
    return _NEGATION.search(text, max(0, position - 12), position) is not None


def hinted_ids(text: str, id: str) -> list[str]:
    """The ids beside any word for a dependency, to report those that gave no link. `id` is a pattern for one."""
    matches = _hint(id).finditer(text)
    return [match["next"] or match["last"] for match in matches if not is_denied(text, match.start())]


@cache
def _hint(id: str) -> re.Pattern[str]:
    before, after = rf"(?:{_BEFORE_AN_ID})[*_`:\uff1a\s]*+{_TASK_WORD}", rf"[`\s]*+(?:{_AFTER_AN_ID})"
    return re.compile(rf"{before}(?P<next>{id})|(?<![0-9.])(?P<last>{id}){after}", re.IGNORECASE)
