import asyncio
import inspect


async def until(condition, seconds=15):
    """Waits for a condition, which may be a coroutine function, and returns its value."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.01)
