"""Every kind of event has its words, in every language."""

import pytest

from bot.cards.events import ON_A_CARD, by_character, in_brief, in_order, wording_of
from bot.cards.events.wording import Line, Phrase
from bot.wording import LANGUAGES, Words, words
from rules.fire.model import events as ev
from tests.event_samples import KINDS, WHO, samples_of

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


class OwnWords(Words):
    """A language that does not fall back on English."""

    def __call__(self, key, /, **facts):
        assert self.has(key), f"{self.language} has no message {key}"
        return super().__call__(key, **facts)


@pytest.fixture(scope="module", params=LANGUAGES)
def say(request):
    return OwnWords(request.param)


def is_left_to_the_dice_button(event):
    match event:
        case (
            ev.Attacked()
            | ev.StoodInFire()
            | ev.BeamRolled()
            | ev.Bled()
            | ev.Finished()
            | ev.Noted(remark="stumbled")
        ):
            return True
        case ev.Saved():
            return event.against not in ("rolling", "helped")
        case ev.Hurt():
            return event.damage == 0
        case ev.ShotAt(check_die=None):
            return True
        case ev.ItemBurned():
            return event.hp > 0
    return False


@each_kind
def test_every_kind_of_event_is_worded_in_full_and_in_brief(kind, say):
    for event in samples_of(kind):
        for lines in in_order([event], say), in_order([event], say, ON_A_CARD):
            assert len(lines) == (0 if kind is ev.Measured else 1), event
            assert not any(line.endswith("**: ") for line in lines), "a name with nothing after it"

        on_a_characters_line = hasattr(event, "who") or kind in (ev.PutOut, ev.ObjectPutOut)
        has_brief_words = on_a_characters_line and not is_left_to_the_dice_button(event)
        assert bool(in_brief([event], say)) == has_brief_words, event


@each_kind
def test_an_entry_has_the_shape_that_its_event_needs(kind):
    event = samples_of(kind)[0]
    wording = wording_of(event)
    assert isinstance(wording, Phrase) == isinstance(event, ev.Personal)
    if isinstance(wording, Line):
        assert WHO not in by_character([event])


@pytest.mark.parametrize("tell", [in_order, in_brief])
def test_a_secret_has_no_words(tell):
    with pytest.raises(KeyError):
        tell([ev.Unseen(1, samples_of(ev.Became)[0])], words("en"))


def test_a_kind_cannot_have_a_second_entry():
    with pytest.raises(TypeError, match="Lit has two entries"):

        class LitAgain(Line[ev.Lit]):
            pass
