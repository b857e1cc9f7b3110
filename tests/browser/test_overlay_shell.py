from playwright.async_api import expect

from tests.browser.overlay_support import open_overlay


async def test_the_installed_file_shows_replies(page, server):
    await open_overlay(page, server, local_file=True)
    await server.say("mira", "!battleship")
    await expect(page.locator(".ticker")).to_contain_text("mira")
