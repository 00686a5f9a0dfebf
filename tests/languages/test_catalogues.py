"""Every catalogue is whole, and is read as gettext's own tools read it."""

import gettext
import io
import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from helpers import ROOT
from oldmaid import SetupError
from oldmaid.languages import LANGUAGES
from oldmaid.languages._catalogues import Catalogue, catalogue

SOURCE = ROOT / "src" / "oldmaid"
TRANSLATED = LANGUAGES[1:]


def babels(code):
    return read_po(io.BytesIO((SOURCE / "languages" / f"{code}.po").read_bytes()))


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def in_source():
    found = extract_from_dir(SOURCE, directory_filter=lambda path: True)
    return {(context, forms(message)[0]) for _, _, message, _, context in found}


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_left_over(code, in_source):
    messages = [
        each for each in babels(code) if each.id and all(forms(each.string)) and not each.fuzzy
    ]
    assert {(each.context, forms(each.id)[0]) for each in messages} == in_source
    assert len(in_source) > 100


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_translation_has_the_fields_of_its_english(code):
    for message in list(babels(code))[1:]:
        english = fields(forms(message.id)[-1])
        for text in forms(message.string):
            assert english - {"count"} <= fields(text) <= english, text


@pytest.mark.parametrize("code", TRANSLATED)
def test_it_is_read_as_a_compiled_catalogue_would_be(code):
    compiled = io.BytesIO()
    write_mo(compiled, babels(code))
    theirs, ours = gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), catalogue(code)
    for message in list(babels(code))[1:]:
        if message.pluralizable:
            for count in (0, 1, 2, 21):
                assert ours.ngettext(*message.id, count) == theirs.ngettext(*message.id, count)
        elif message.context:
            assert ours.pgettext(message.context, message.id) == message.string
        else:
            assert ours.gettext(message.id) == theirs.gettext(message.id)


def test_no_turkish_name_or_card_takes_a_suffix():
    texts = [text for message in list(babels("tr"))[1:] for text in forms(message.string)]
    assert [text for text in texts if re.search(r"\}['\u2019\w]", text)] == []


POLISH = r"""
#, fuzzy
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2;\n"

msgid "card"
msgid_plural "cards"
msgstr[0] "karta"
msgstr[1] "karty"
msgstr[2] "kart"
msgid "long"
msgstr ""
"a \"b\" "
"\\c"

#, fuzzy, python-brace-format
msgid "guess"
msgstr "zgadnij"

msgid "empty"
msgstr ""

#~ msgid "old"
#~ msgstr "stary"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalogue_as_editors_save_one(encoding):
    polish = Catalogue(POLISH.replace("\n", "\r\n").encode(encoding), "pl.po")
    assert [polish.ngettext("card", "cards", n) for n in (1, 2, 5)] == ["karta", "karty", "kart"]
    assert list(map(polish.gettext, ["long", "guess", "empty", "old"])) == [
        'a "b" \\c',
        "guess",
        "empty",
        "old",
    ]
    assert polish.ngettext("pair", "pairs", 2) == "pairs"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'msgid "a"\nmsgstr b', "pl.po, line 2"),
        (b'msgid "a"\nmsgstr "b"', "no Plural-Forms"),
        (b"# \xe9", "not in UTF-8"),
    ],
)
def test_a_broken_catalogue_says_where(data, cause):
    with pytest.raises(SetupError, match=cause):
        Catalogue(data, "pl.po")
