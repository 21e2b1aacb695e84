-- The accounts that each class list made, so that a form sent twice makes them once.
CREATE TABLE class_accounts (
    batch    bytea NOT NULL,
    position integer NOT NULL,
    user_id  bigint NOT NULL REFERENCES users,
    PRIMARY KEY (batch, position)
);
