DROP TABLE tokens, sessions, users, settings;
