"""Which of the files that are attached on the page goes to which of a command's options."""

from collections.abc import Mapping, Sequence
from mimetypes import guess_type

from bot.practice.commands import Upload
from bot.practice.views import PICTURES
from bot.problem import Problem
from bot.wording import Words


def shared_out(
    uploads: Sequence[Upload], options: Sequence[str], typed: Mapping[str, str], say: Words
) -> dict[str, Upload]:
    """Give each upload to one of the `options` that take a file. `typed` has the file name typed for some of them.

    Uploads that are not named fill the other options in order, pictures last: a picture goes with a map.
    """
    by_name = {name: (name, content) for name, content in uploads}
    given = {option: by_name[name] for option, name in typed.items() if name in by_name}
    spare = sorted((upload for upload in uploads if upload not in given.values()), key=_is_picture)
    for option, name in typed.items():
        if option in given:
            continue
        if len(spare) != 1:  # a lone file is the one meant, whatever a pasted example calls it
            raise Problem(say("mistyped.no-file", name=name))
        given[option] = spare.pop()
    free = [option for option in options if option not in given]
    if len(spare) > len(free):
        name, _ = spare[len(free)]
        raise Problem(say("mistyped.no-use-for-file", name=name))
    return given | dict(zip(free, spare, strict=False))


def _is_picture(upload: Upload) -> bool:
    name, _ = upload
    content_type, _ = guess_type(name)
    return content_type in PICTURES
