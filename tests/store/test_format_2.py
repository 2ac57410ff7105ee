import shutil
from contextlib import closing

import sqlalchemy as sa

from bot.store import projects, schema
from bot.store.database import Database
from core.eligibility.projects import read_project
from core.eligibility.rules import CLASSIC_PROJECTS
from tests.formats.record import HERE


async def test_the_rules_of_format_1_mean_what_they_meant(tmp_path):
    def stored_projects(db):
        return projects.load(db, db.scalar(sa.select(schema.projects.c.guild_id)))

    file = shutil.copy(HERE / "1" / "croupier.sqlite", tmp_path)
    with closing(Database(f"sqlite:///{file}")) as database:
        art = read_project("Art", "at least 9 hours or GPA above 3", "never")
        assert await database.run(stored_projects) == (*CLASSIC_PROJECTS, art)
