"""A draft's next step, as the page's JSON."""

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.labels import label
from sgc.compiler.apps.playing.wording import Wording
from sgc.compiler.apps.table.drafts import ENDS, Draft
from sgc.compiler.apps.table.offers import Offer
from sgc.compiler.apps.table.scenes import Json, Scene, face
from sgc.runtime import Act, Question
from sgc.runtime.model.decisions import DECLINING
from sgc.runtime.model.requests import Purpose


def prompt(draft: Draft, built: Built, name: str) -> Json:
    scene, step = draft.scene, draft.step
    # What is confirmed was asked for by the first question.
    words = Wording(step or draft.root, scene.view, built, scene)
    grounds, asker = words.grounds, words.grounds.asker
    picks = [
        _option(one.offer, Wording(one.step, scene.view, built, scene), scene)
        for one in draft.entries
    ]
    ends = ENDS.get(grounds.purpose) if step else None
    names_a_kind = (
        grounds.purpose is Purpose.CONVERSION and words.posed.question is Question.DECLARE
    )
    is_several = step and (grounds.most > 1 or grounds.least != 1) and not (names_a_kind or ends)
    count = {"least": min(grounds.least, grounds.most), "most": grounds.most}
    return {
        "id": name,
        "question": step.question.name if step else "CONFIRM",
        "piece": scene.id_of(words.posed.piece),
        "text": words.question(is_brief=True) if step else _summary(draft, built),
        "asker": asker
        and {**asker._asdict(), "piece": scene.id_of(asker.piece), "text": words.asker()},
        "why": words.why(),
        "declining": words.declining() if step else "",
        "about": words.about() if step else _names(draft, built),
        "count": count | {"picked": len(grounds.picked)} if is_several else None,
        "arrange": ends and dict(zip(("top", "bottom"), ends, strict=True)),
        "idle": words.is_idle,
        "options": [_option(one, words, scene) for one in draft.offers.values()],
        "draft": picks,
    }


def _summary(draft: Draft, built: Built) -> str:
    scene, parts = draft.scene, list[str]()
    is_aimed = any(one.step.question is Question.TARGET for one in draft.entries)
    last = None
    for step, offer, _ in draft.entries:
        option = offer.option._replace(targets=()) if is_aimed else offer.option
        text = label(Wording(step, scene.view, built, scene), option)
        if option.act is Act.USE and len(option.targets) > 1 and option.card:
            text = f"对{'、'.join(map(scene.name, option.targets))}使用{scene.card(option.card)}"
        elif option.act is Act.MOVE:
            origin = scene.pieces[option.piece or 0].cell
            text = f"{scene.name(option.piece)}从 {origin} 移动至 {option.cell}"
        elif step.question is Question.OPTION:
            text = f"“{text}”"
        elif step.question is Question.GENERAL:
            text = option.name or ""
        if option.act is Act.PICK and step.question is last:
            parts[-1] += f"、{text}"
        elif option.act is Act.PICK:
            parts.append(("目标是" if step.question is Question.TARGET else "选择") + text)
        elif option.act not in DECLINING:
            parts.append(text)
        last = step.question if option.act is Act.PICK else None
    return f"{'，'.join(parts)}？"


def _names(draft: Draft, built: Built) -> list[str]:
    """Of the skills and cards that the action is made of."""
    options = [one.offer.option for one in draft.entries if one.offer.option.act is not Act.PICK]
    names = [one.card.name if one.card else one.name or "" for one in options]
    names += [asker.name for asker in [draft.root.grounds.asker] if asker and not names]
    return [name for name in dict.fromkeys(names) if built.texts.summary(name)]


def _option(offer: Offer, words: Wording, scene: Scene) -> Json:
    option = offer.option._replace(targets=tuple(sorted(offer.option.targets, key=scene.order)))
    is_blind = words.posed.question is Question.CARD and option.act is Act.PICK and not option.card
    has_card = option.card or is_blind
    return {
        "id": offer.id,
        "act": option.act.name,
        "label": label(words, option),
        "declines": option.act in DECLINING,
        "card": {"id": offer.card or offer.id, **face(option.card)} if has_card else None,
        "zone": offer.zone,
        "piece": scene.id_of(option.piece),
        "cell": option.cell,
        "cost": words.posed.costs.get(offer.option),
        "name": option.name,
        "targets": [scene.ids[number] for number in option.targets],
    }
