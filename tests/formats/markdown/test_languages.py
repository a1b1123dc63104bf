"""Labels, columns and statuses in other languages."""

import pytest

from tests.formats.reading import links


@pytest.mark.parametrize(
    ("word", "dependency", "status"),
    [
        ("任务", "**依赖**: 任务1、任务2", "**状态**: ✅ 已完成"),
        ("Task ", "- 依赖\uff1a任务 1和任务 2", "- 状态\uff1a完成"),
        ("タスク", "依存関係: タスク1\uff5e2", "ステータス: 完了"),
        ("Tarea ", "**Depende de:** Tareas 1 y 2", "**Estado:** Completada"),
        ("T", "Depende\u0302ncias: 1 e 2", "Status: concluída"),
        ("Aufgabe ", "Abhängigkeiten: Aufgaben 1 bis 2", "Status: erledigt"),
        ("Задача ", "Зависит от: 1 и 2", "Статус: готово"),
    ],
)
def test_a_plan_in_another_language(word, dependency, status, document):
    plan = document(f"## {word}1: A", status, f"## {word}2: B", f"## {word}3: C", dependency)
    assert links(plan) == [(f"{word}3", f"{word}1"), (f"{word}3", f"{word}2")]
    assert [item.state for item in plan.items] == ["done", "open", "open"]
    assert not plan.unread


def test_a_table_in_another_language(document):
    plan = document(
        "| 编号 | 任务 | 依赖 | 状态 |", "|-|-|-|-|", "| M0 | 基线 | 无 | 已完成 |", "| M1 | 边界 | M0 | 进行中 |"
    )
    assert links(plan) == [("M1", "M0")]
    assert [(item.title, item.state) for item in plan.items] == [("基线", "done"), ("边界", "open")]


def test_an_english_status_goes_before_a_translated_one(document):
    plan = document("| ID | Estado | Status | Depends on |", "|-|-|-|-|", "| 1 | SP | done | |", "| 2 | RJ | | 1 |")
    assert [item.state for item in plan.items] == ["done", "open"]


def test_a_count_in_another_language_is_no_reference(document):
    plan = document("## 任务1", "依赖: 2个接口", "## 任务2", "依赖: 任务1")
    assert links(plan) == [("任务2", "任务1")]
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("dependency", 2)]


def test_an_unsure_label_in_another_language_is_reported(document):
    plan = document("### 1. A", "**Voraussetzung:** 2", "### 2. B", "Depends on: 1")
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("line", 2)]
