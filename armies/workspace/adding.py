"""The list of what can be added, with prices and the room that is left."""

from collections.abc import Collection

from armies.access.army_view import ArmyView
from config.web.fragments import CommonFragment, Fragment, Kept
from rules.games.shown import AddGroup, AddList


def unit_list(view: ArmyView, in_view: Collection[str]) -> Fragment:
    if view.needs_faction:
        return Fragment("addable", "workspace/addable.html", needs_faction=True, army_url=view.url)
    report = view.report
    parts: list[Fragment | Kept] = []
    if view.has_cap:
        parts.append(Fragment("room", "workspace/room.html", left=report.bid, over=-report.bid))
    lists = view.game.add_lists(view.design, report)
    for each in lists:
        if not each.is_costly:
            parts += _groups(each)
        elif each is lists[0] and not each.title:
            parts.append(_on_demand(each, in_view, "ahead"))
        else:
            body = _on_demand(each, in_view, "when opened")
            template = "workspace/addable_force.html"
            parts.append(Fragment(f"adding-{each.id}", template, [body], title=each.title))
    return Fragment("addable", "workspace/addable.html", parts, needs_faction=False)


def _on_demand(add_list: AddList, in_view: Collection[str], unloaded: str) -> Fragment | Kept:
    body_id = f"addable-in-{add_list.id}"
    template = "workspace/addable_list.html"
    if body_id in in_view:
        return Fragment(body_id, template, _groups(add_list))
    return Kept(body_id, lambda: Fragment(body_id, template, unloaded=unloaded, key=body_id))


def _groups(add_list: AddList) -> list[Fragment]:
    return [
        Fragment(
            f"addable-{add_list.id}{number}",
            "workspace/addable_category.html",
            _rows(group),
            name=group.name,
            room=group.room,
            is_broken=group.is_broken,
        )
        for number, group in enumerate(add_list.groups())
    ]


def _rows(group: AddGroup) -> list[Fragment]:
    template = "workspace/addable_row.html"
    return [
        CommonFragment(f"addable-unit-{each.key}", template, **each._asdict())
        for each in group.items
    ]
