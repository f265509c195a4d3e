"""The floor: a bare discord.py bot that commits one row and answers with a ready-made 30 KB picture."""

import io
import os
import sqlite3

import discord
import yarl

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])

PICTURE = os.urandom(30_000)
database = sqlite3.connect("floor.db")
database.execute("PRAGMA journal_mode = WAL")
database.execute("CREATE TABLE IF NOT EXISTS rolls (id)")
client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def floor(interaction: discord.Interaction) -> None:
    with database:
        database.execute("INSERT INTO rolls VALUES (?)", (interaction.id,))
    await interaction.response.send_message("Done", file=discord.File(io.BytesIO(PICTURE), "card.png"))


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
