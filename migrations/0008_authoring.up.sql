CREATE TABLE problem_images (
    problem_id bigint NOT NULL REFERENCES problems,
    name       text NOT NULL,
    hash       text NOT NULL REFERENCES bodies,
    PRIMARY KEY (problem_id, name)
);

-- What was skipped in reading the problem's last package.
ALTER TABLE problems ADD COLUMN import_warnings json;

-- The last run of each known solution, with what it was run against.
CREATE TABLE example_results (
    problem_id    bigint NOT NULL REFERENCES problems,
    name          text NOT NULL,
    basis         text NOT NULL,
    tests_version bigint NOT NULL,
    verdict       verdict NOT NULL,
    time_ms       bigint NOT NULL,
    failed_test   text NOT NULL,
    reason        json NOT NULL,
    PRIMARY KEY (problem_id, name)
);
