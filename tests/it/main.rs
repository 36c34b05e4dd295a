//! Tests that need no server, model or network.
