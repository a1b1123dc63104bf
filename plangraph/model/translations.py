"""Agents write a plan in their user's language. These are all the words that plangraph knows in others than English."""

DEPENDS_ON = (
    *("depende de", "depende del", "depende da", "depende do", "dépend de", "dipende da"),
    *("hängt von", "hängt ab von", "abhängig von", "зависит от"),
    *("依赖", "依赖于", "依賴", "依賴於", "依存", "依存関係", "의존", "의존성"),
)
DEPENDENCIES = (
    *("dependencia", "dependencias", "dependência", "dependências", "dépendance", "dépendances", "dipendenze"),
    *("abhängigkeit", "abhängigkeiten", "зависимость", "зависимости"),
    *("依赖项", "依赖任务", "前置依赖", "前置任务", "依存タスク"),
)
LABELS = DEPENDS_ON + DEPENDENCIES
HINTS = (
    *("depende", "dépend", "dipende", "hängt ab", "abhängig", "зависит"),
    *("requiere", "requer", "nécessite", "benötigt", "braucht", "требует", "wartet", "attend"),
    *("bloqueado", "bloqueada", "bloqué", "blockiert", "después", "depois", "após", "après", "dopo", "nach", "после"),
    *("prérequis", "vorgänger", "voraussetzung", "voraussetzungen"),
    *("依赖关系", "前提", "前提条件", "前置", "前置条件", "선행"),
)
"""These can stand before a prerequisite, with one of `PREPOSITIONS` or without. They are too unsure to give a link."""
PREPOSITIONS = ("auf", "von", "durch", "de", "da", "do", "par", "por", "от")
HINTS_AFTER = ("に依存", "完了後", "の後", "完成后", "完成後", "之后", "之後", "에 의존", "이후", "완료 후")
"""These follow the prerequisite."""
NEGATIONS = ("nicht", "не", "不", "无", "無", "非", "被")
"""Before a word for a dependency, these deny it or turn it round."""
VERB_NEGATIONS = ("no", "não", "non")
"""These only count before a translation, since English has them too."""

TASK = (
    *("tarea", "tarefa", "tâche", "attività", "aufgabe", "aufgaben", "задача", "задачи"),
    *("任务", "任務", "タスク", "작업"),
)
REQUIREMENT = (
    *("requisito", "requerimiento", "exigence", "anforderungen", "anforderung", "требование", "требования"),
    *("需求", "要件", "요구사항"),
)
NONE = (
    *("nenhum", "nenhuma", "nessuna", "nessuno", "ninguna", "ninguno", "aucun", "aucune", "keine", "нет"),
    *("无", "無", "无依赖", "なし", "없음"),
)
AND = ("y", "e", "et", "und", "и", "と", "和", "及", "与", "與", "와", "과")
THROUGH = ("a", "à", "al", "até", "bis", "至", "到")
COUNTERS = ("个", "個", "개", "件", "つ", "天", "周", "种")
"""A number before one of these is a count, as in `3个接口`."""

STATUS = ("estado", "situação", "statut", "état", "stato", "статус", "状态", "狀態", "状態", "ステータス", "상태")
DONE = (
    *("completado", "completada", "hecho", "hecha", "concluído", "concluída", "feito", "terminé", "terminée"),
    *("completato", "completata", "fatto", "erledigt", "fertig", "abgeschlossen", "готово", "выполнено", "выполнена"),
    *("完成", "已完成", "完了", "완료"),
)


def any_of(*words: str) -> str:
    """A pattern for one of these as a whole word. Chinese, Japanese and Korean need no space before or after one."""
    patterns = (word if word[0] >= "\u3040" else rf"\b{word}\b" for word in sorted(words, key=len, reverse=True))
    return f"(?:{'|'.join(patterns)})"
