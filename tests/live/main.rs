//! Tests against real servers. They are ignored by default; `.ci/run` starts the servers and runs them.
