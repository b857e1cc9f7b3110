from playwright.async_api import expect

from tests.fakes.kick import FakeKick
from tests.fakes.oauth import CLIENT_ID, CLIENT_SECRET
from tests.fakes.stream import on_air


async def test_a_streamer_pastes_a_chatroom_and_signs_in_to_kick(page, tmp_path, monkeypatch):
    kick = FakeKick()
    kick.blocks_look_up = True
    async with on_air(tmp_path, monkeypatch, kick, connect=False) as stream:
        await page.goto(stream.server.room_link.replace("/?", "/platforms?"))
        card = page.locator("#kick")
        await card.get_by_label("Your channel's details").fill('{"id":17,"chatroom":{"id":4242}}')
        await card.get_by_role("button", name="Use it").click()
        await stream.connected()
        await card.get_by_label("Client ID").fill(CLIENT_ID)
        await card.get_by_label("Client secret").fill(CLIENT_SECRET)
        await card.get_by_role("button", name="Sign in to Kick").click()
        async with page.context.expect_page() as opened:
            await card.get_by_role("link", name="Continue on Kick").click()
        await expect((await opened.value).locator(".notice")).to_have_text("Signed in to Kick as deckhand.")
        await page.reload()
        await expect(card).to_contain_text("Signed in as deckhand")


async def test_signing_out_and_in_are_a_click_from_the_start_page(page, tmp_path, monkeypatch):
    async with on_air(tmp_path, monkeypatch, "kick", signed_in=True) as stream:
        await page.goto(stream.server.room_link.replace("/?", "/start?"))
        await expect(page.get_by_text("Signed in as deckhand")).to_be_visible()
        await page.get_by_role("button", name="Sign out of Kick").click()
        await page.get_by_role("link", name="Sign in to Kick").click()
        await page.wait_for_url("**/platforms#kick")
        assert stream.status("kick").account == ""
        await expect(page.get_by_role("button", name="Sign in to Kick")).to_be_in_viewport()
