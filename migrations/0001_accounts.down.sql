DROP TABLE class_accounts, tokens, sessions, users, settings;
