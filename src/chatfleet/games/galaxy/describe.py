"""The rules as they are set, for the control room."""

from math import ceil

from chatfleet.games.galaxy.settings import GalaxySettings


def describe(settings: GalaxySettings, _delay: int) -> list[str]:
    world, colonies, combat, travel = settings.world, settings.colonies, settings.combat, settings.travel
    usual = world.least_resources + (world.most_resources - world.least_resources) // 3
    price = colonies.base_price + colonies.price_per_resource * usual
    income = usual * colonies.credits_per_resource
    first_steps = price + world.most_planets * settings.scouting.scan_price
    crossing = ceil(world.home_distance**travel.fuel_exponent)
    sentences = [
        f"A new era has {(2 * world.radius + 1) ** 2:,} star systems. From home to the Core takes {travel.gate_fuel:,}"
        f" fuel through the gate, and {crossing:,} without it.",
        f"An average planet has {usual:,} resources and builds up {income:,.0f} credits an hour, for at most"
        f" {colonies.store_hours:,} h between minings. It costs {price:,} as a first colony and"
        f" {price * (1 + colonies.price_growth_percent / 100) ** 9:,.0f} as a tenth.",
        f"A fight wins {combat.loot_percent}% of the loser's credits, up to {combat.most_loot:,}, and"
        f" {combat.most_loot_per_rival:,} in all from one rival. Newcomers are safe for {combat.newcomer_hours:,} h,"
        f" and a pilot counts as away after {combat.away_minutes:,} min.",
    ]
    if settings.pilots.starting_credits < first_steps:
        sentences.append(
            f"A newcomer needs about {first_steps:,} credits for a scan and a colony, and starts with fewer."
        )
    return sentences
