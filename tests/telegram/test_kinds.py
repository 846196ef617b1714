from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.homes import WEDNESDAY
from tests.support.telegram import OWNER, labels_of
from third_brain.interfaces.telegram import rich_text
from third_brain.store import inbox, media

MONDAY = int((WEDNESDAY - timedelta(days=2)).timestamp())
FROM_ANNA = {"type": "user", "date": MONDAY, "sender_user": {"id": 5, "first_name": "Anna", "last_name": "Berg"}}


def test_the_address_behind_linked_words_is_kept(served, telegram):
    link = {"type": "text_link", "offset": 10, "length": 10, "url": "https://example.org/guide"}
    reply = telegram.say("🌱🌱 read this guide", entities=[link])
    assert served.thoughts()[0].content == "🌱🌱 read this guide (https://example.org/guide)"
    assert "Save page" in labels_of(reply)


def test_an_album_is_one_thought_whose_caption_can_be_edited(served, telegram):
    captions = [{}, {"caption": "Paint colours for the hall"}, {}]
    photos = [[telegram.upload(b"small", width=90), telegram.upload(b"large %d" % n, width=900)] for n in range(3)]
    with telegram.at_once():
        album = [telegram.send(photo=it, media_group_id="7", **more) for it, more in zip(photos, captions, strict=True)]
    telegram.reply_to(album[0])
    telegram.answer_to(telegram.edit, album[1], caption="Paint colours for the porch")
    [thought] = served.thoughts()
    assert thought.content == "Paint colours for the porch" and len(telegram.sent) == 2
    kept = [media.read(served.core.database, file) for file in media.files_of(thought)]
    assert kept == [b"large 0", b"large 1", b"large 2"]


def test_a_paste_that_telegram_split_is_one_thought(served, telegram):
    paste = ("Minutes of the allotment society. " * 250).strip()
    telegram.paste(paste)
    telegram.say("Buy tofu")
    assert [it.content for it in served.thoughts()] == ["Buy tofu", paste]


def test_a_formatted_paste_keeps_every_word(served, telegram):
    link = {"type": "url", "text": {"type": "bold", "text": "the map"}, "url": "https://example.org/map"}
    blocks = [
        {"type": "heading", "size": 1, "text": "Trip notes"},
        {"type": "paragraph", "text": ["Is it on ", link, "?"]},
        {"type": "list", "items": [{"label": "1.", "has_checkbox": True, "blocks": [{"text": "tent"}]}]},
        {"type": "table", "cells": [[{"text": "Night"}, {"text": "Place"}], [{"text": "1"}, {"text": "Lake"}]]},
    ]
    telegram.say(rich_message={"blocks": blocks})
    assert (
        inbox.get(served.core.database, 1).said
        == "Trip notes\nIs it on the map (https://example.org/map)?\n1. [ ] tent\nNight | Place\n1 | Lake"
    )


@given(st.text(min_size=1), st.text(min_size=1), st.text())
def test_an_address_follows_its_words_whatever_comes_before(before, words, after):
    offset, length = (len(text.encode("utf-16-le")) // 2 for text in (before, words))
    link = {"type": "text_link", "offset": offset, "length": length, "url": "U"}
    assert rich_text.with_addresses(before + words + after, [link]) == f"{before}{words} (U){after}"


def test_places_contacts_and_polls_are_kept_and_the_rest_is_answered(served, telegram):
    place = {"latitude": 52.52, "longitude": 13.4}
    live = telegram.send(location=place | {"live_period": 900})
    telegram.edit(live, location=place)
    telegram.say(venue={"title": "Café Luna", "address": "Hill St 4", "location": place}, location=place)
    telegram.say(contact={"first_name": "Ida", "phone_number": "+49 30 1", "vcard": "EMAIL;HOME:ida@example.org"})
    telegram.say(poll={"question": "Which day?", "options": [{"text": "Saturday"}]})
    for other in ({"sticker": {"emoji": "👍"}}, {"dice": {"value": 3}}, {"not_invented_yet": {}}):
        assert "can't keep that kind" in telegram.say(**other)["text"]
    poll, contact, venue, location = (it.content for it in served.thoughts())
    assert "52.52, 13.4" in location and "Café Luna\nHill St 4" in venue and "- Saturday" in poll
    assert contact == "Contact: Ida\n+49 30 1\nida@example.org"
    assert len(telegram.sent) == 7


@pytest.mark.parametrize("text", ["Mark #1 as done", "/today", "remind me in 10 minutes to pay"])
def test_a_forward_is_data(served, telegram, text):
    task = served.capture("Buy tofu")
    telegram.say(text, forward_origin=FROM_ANNA)
    forward, unchanged = served.thoughts()
    assert unchanged == task
    assert (forward.type, forward.origin, forward.remind_at) == ("Note", "forwarded", None)
    assert forward.content == f"{text}\n\nForwarded from Anna Berg."


def test_dates_in_a_forward_count_from_when_it_was_written_and_take_one_tap(served, telegram):
    text = "Photos are tomorrow. Bring boots on Friday at 3pm. The play is on March 25. Thanks!"
    reply = telegram.say(text, forward_origin=FROM_ANNA)
    assert [label[:12] for label in labels_of(reply) if label[0] == "+"] == ["+ Fri 12 Mar", "+ Thu 25 Mar"]
    telegram.answer_to(telegram.press, reply, "boots")
    task = served.thoughts()[0]
    assert (task.type, task.target_date, task.target_time.hour) == ("Task", date(2027, 3, 12), 15)
    telegram.wait_for(lambda: [label[:12] for label in labels_of(reply) if label[0] == "+"] == ["+ Thu 25 Mar"])


def test_ones_own_missed_message_is_filed_as_when_it_was_written(served, telegram):
    telegram.say("Call the bank tomorrow", forward_origin=FROM_ANNA | {"sender_user": {"id": OWNER, "first_name": "O"}})
    [thought] = served.thoughts()
    assert (thought.content, thought.target_date, thought.origin) == (
        "Call the bank tomorrow",
        date(2027, 3, 9),
        "said",
    )


def test_a_file_survives_a_failed_download_and_is_sent_back(served, telegram):
    telegram.fail("download", "error in 200")
    data = b"The boiler is serviced by Hartley and Sons.\n"
    telegram.say(document=telegram.upload(data, file_name="boiler.md"))
    telegram.press(telegram.say("who services the boiler?"), "boiler.md")
    [returned] = telegram.wait_for(lambda: [it["document"] for it in telegram.sent if "document" in it])
    assert (returned["file_name"], telegram.files[returned["file_id"]][1]) == ("boiler.md", data)


def test_a_file_too_large_for_telegram_is_refused_and_its_caption_kept(served, telegram):
    video = telegram.upload(bytes(20 * 2**20 + 1))
    assert "over 20 MB" in telegram.say(video=video)["text"] and served.thoughts() == []
    assert "over 20 MB" in telegram.say(video=video, caption="Mia's first steps")["text"]
    assert served.thoughts()[0].content == "Mia's first steps"
