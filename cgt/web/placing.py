"""Before the first shot: each person lays out their own fleet."""

from __future__ import annotations

from typing import cast

from cgt.base.words import sentence
from cgt.playing.session import Session
from cgt.playing.states import HiddenState
from cgt.web.boards import board_view
from cgt.web.screen import Message

ACTIONS = ("ready", "uncover", "shuffle", "rotate", "drag", "move")
_HOW = "Drag a ship, or tap it and then tap its new place. Tap it twice to turn it."


def obey(session: Session, action: str, message: Message, held: str) -> str:
    """`held` is a cell of the ship that has been picked up. Returns the one that is held next."""
    state, player = cast(HiddenState, session.state), session.seat
    if player is None:  # The cover has an action of its own, so a second Ready cannot lift it.
        if action == "uncover":
            session.uncover()
        return ""
    if action == "uncover":
        return held
    if action == "ready":
        session.finish_placing()
    elif action == "shuffle":
        session.set_fleet(None)
    else:
        fleet, held = state.arranged(player, {**message, "action": action}, held)
        if fleet is not state.fleet(player):
            session.set_fleet(fleet)
        return held
    return ""


def scene(session: Session, held: str) -> Message:
    assert session.placing is not None
    board, player = session.view().board, session.placing.players[0]
    name = session.name(player)
    if session.placing.covered:
        return {
            **board_view(board.position),
            "stage": f"cover {player}",
            "status": f"Pass the screen to {name}.",
            "cover": f"Only {name} may look now.",
            "actions": {"uncover": True},
        }
    alone = session.computer is not None
    return {
        **board_view(board.position, clickable=True, chosen=held, fleet=board.fleet),
        "stage": f"placing {player}",
        "status": "Place your ships." if alone else f"{sentence(name)}, hide your ships.",
        "notice": _HOW,
        "open": True,
        "dragging": True,
        "actions": {"ready": True, "rotate": bool(held), "shuffle": True},
    }
