"""Alembic's entry point. It works inside the transaction that `Library` hands it."""

from alembic import context

from spinglass.library.schema import FORMAT_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=FORMAT_TABLE)
context.run_migrations()
