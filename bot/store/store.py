"""The parts of the store, over one database."""

from bot.store.address import Address
from bot.store.database import Database
from bot.store.fires import Fires
from bot.store.journal import Journal
from bot.store.posts import Posts
from bot.store.quota import DEFAULT_MEGABYTES, Quota
from bot.store.retention import Retention
from bot.store.rosters import Rosters
from bot.store.scenes import Scenes
from bot.store.settings import HomeSettings
from bot.store.sheets import Sheets
from bot.store.syncs import Syncs


class Store:
    """All that the bot keeps. It connects at the first use; `bot.store.schema.migrate` makes its tables."""

    def __init__(self, address: Address, quota_megabytes: int = DEFAULT_MEGABYTES) -> None:
        self.database = Database(address)
        self.quota = Quota(self.database, quota_megabytes)
        self.fires = Fires(self.database, self.quota)
        self.posts = Posts(self.database)
        self.journal = Journal(self.database, self.quota)
        self.settings = HomeSettings(self.database)
        self.rosters = Rosters(self.database, self.quota)
        self.sheets = Sheets(self.database)
        self.scenes = Scenes(self.database, self.quota)
        self.retention = Retention(self.database)
        self.syncs = Syncs(self.database)
