//! From words to actions.
