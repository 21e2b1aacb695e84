-- Everything here is derived from submissions and judgements, so that no page has
-- to count them. recount() defines it; the triggers keep it so.
--
-- The triggers run at commit, under one lock, and then wait for no other: that is
-- why these tables have no foreign keys. A transaction may therefore change any
-- verdicts in any order without a deadlock over a counter.

CREATE TABLE verdict_counts (
    problem_id  bigint,
    language    text,
    verdict     verdict,
    submissions bigint NOT NULL,
    PRIMARY KEY (problem_id, language, verdict)
);

CREATE TABLE mistake_counts (
    problem_id  bigint,
    diagnosis   text,
    submissions bigint NOT NULL,
    PRIMARY KEY (problem_id, diagnosis)
);

-- An attempt is a program, not a typed answer, with any verdict but JE.
CREATE TABLE standings (
    user_id            bigint,
    problem_id         bigint,
    attempts           bigint NOT NULL,
    -- The first accepted program, and the attempts up to and including it.
    accepted_id        bigint,
    accepted_at        timestamptz,
    attempts_to_accept bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, problem_id)
);

-- Each user's fastest accepted program in each language.
CREATE TABLE best_times (
    user_id       bigint,
    problem_id    bigint,
    language      text,
    time_ms       bigint NOT NULL,
    submission_id bigint NOT NULL,
    PRIMARY KEY (user_id, problem_id, language)
);
CREATE INDEX best_times_ranked ON best_times (problem_id, language, time_ms, submission_id);

-- How many users have each best time.
CREATE TABLE time_counts (
    problem_id bigint,
    language   text,
    time_ms    bigint,
    users      bigint NOT NULL,
    PRIMARY KEY (problem_id, language, time_ms) INCLUDE (users)
);

CREATE FUNCTION recount() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    LOCK submissions, judgements IN SHARE MODE;
    TRUNCATE verdict_counts, mistake_counts, standings, best_times, time_counts;

    INSERT INTO verdict_counts
    SELECT problem_id, language, verdict, count(*) FROM submissions WHERE verdict IS NOT NULL GROUP BY 1, 2, 3;

    INSERT INTO mistake_counts
    SELECT s.problem_id, j.diagnosis, count(*) FROM judgements j JOIN submissions s ON s.id = j.submission_id
    WHERE j.current AND j.diagnosis IS NOT NULL GROUP BY 1, 2;

    INSERT INTO standings
    SELECT user_id, problem_id, count(*), accepted_id,
           min(created_at) FILTER (WHERE id = accepted_id), count(*) FILTER (WHERE id <= accepted_id)
    FROM (
        SELECT *, min(id) FILTER (WHERE verdict = 'AC') OVER (PARTITION BY user_id, problem_id) AS accepted_id
        FROM submissions WHERE language <> 'answer' AND verdict <> 'JE'
    ) attempts GROUP BY user_id, problem_id, accepted_id;

    INSERT INTO best_times
    SELECT DISTINCT ON (user_id, problem_id, language) user_id, problem_id, language, time_ms, id
    FROM submissions WHERE language <> 'answer' AND verdict = 'AC' ORDER BY 1, 2, 3, 4, 5;

    INSERT INTO time_counts SELECT problem_id, language, time_ms, count(*) FROM best_times GROUP BY 1, 2, 3;
END $$;

CREATE FUNCTION restate_first_accepted(changed submissions) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE standings SET (accepted_id, accepted_at) = (
        SELECT id, created_at FROM submissions
        WHERE history_key(user_id, problem_id, '', verdict) = history_key(changed.user_id, changed.problem_id, '', 'AC')
          AND language <> 'answer'
        ORDER BY -id DESC LIMIT 1
    ) WHERE user_id = changed.user_id AND problem_id = changed.problem_id;

    UPDATE standings SET attempts_to_accept = (
        SELECT count(*) FROM submissions
        WHERE user_id = changed.user_id AND problem_id = changed.problem_id AND -id >= -standings.accepted_id
          AND language <> 'answer' AND verdict <> 'JE'
    ) WHERE user_id = changed.user_id AND problem_id = changed.problem_id;
END $$;

CREATE FUNCTION restate_best_time(changed submissions) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH old_best AS (
        DELETE FROM best_times
        WHERE user_id = changed.user_id AND problem_id = changed.problem_id AND language = changed.language
        RETURNING time_ms
    )
    UPDATE time_counts SET users = users - 1
    WHERE problem_id = changed.problem_id AND language = changed.language AND time_ms = (SELECT time_ms FROM old_best);

    WITH new_best AS (
        INSERT INTO best_times
        SELECT user_id, problem_id, language, time_ms, id FROM submissions
        WHERE history_key(user_id, problem_id, language, verdict)
            = history_key(changed.user_id, changed.problem_id, changed.language, 'AC')
        ORDER BY time_ms, id LIMIT 1
        RETURNING problem_id, language, time_ms
    )
    INSERT INTO time_counts SELECT *, 1 FROM new_best
    ON CONFLICT (problem_id, language, time_ms) DO UPDATE SET users = time_counts.users + 1;
END $$;

-- Plans made while the tables were small must not outlive that as sequential scans.
CREATE FUNCTION count_verdict() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    first_accepted bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('counters'));

    UPDATE verdict_counts SET submissions = submissions - 1
    WHERE problem_id = OLD.problem_id AND language = OLD.language AND verdict = OLD.verdict;
    INSERT INTO verdict_counts SELECT NEW.problem_id, NEW.language, NEW.verdict, 1 WHERE NEW.verdict IS NOT NULL
    ON CONFLICT (problem_id, language, verdict) DO UPDATE SET submissions = verdict_counts.submissions + 1;
    IF NEW.language = 'answer' THEN
        RETURN NULL;
    END IF;

    INSERT INTO standings (user_id, problem_id, attempts)
    VALUES (NEW.user_id, NEW.problem_id, (NEW.verdict <> 'JE' IS TRUE)::int - (OLD.verdict <> 'JE' IS TRUE)::int)
    ON CONFLICT (user_id, problem_id) DO UPDATE SET attempts = standings.attempts + excluded.attempts
    RETURNING accepted_id INTO first_accepted;
    IF NEW.id <= first_accepted OR first_accepted IS NULL AND NEW.verdict = 'AC' THEN
        PERFORM restate_first_accepted(NEW);
    END IF;
    IF 'AC' IN (OLD.verdict, NEW.verdict) THEN
        PERFORM restate_best_time(NEW);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION count_mistake() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    problem bigint := (SELECT problem_id FROM submissions WHERE id = NEW.submission_id);
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('counters'));

    UPDATE mistake_counts SET submissions = submissions - 1
    WHERE OLD.current AND problem_id = problem AND diagnosis = OLD.diagnosis;
    INSERT INTO mistake_counts SELECT problem, NEW.diagnosis, 1 WHERE NEW.current AND NEW.diagnosis IS NOT NULL
    ON CONFLICT (problem_id, diagnosis) DO UPDATE SET submissions = mistake_counts.submissions + 1;
    RETURN NULL;
END $$;

-- A submission is inserted without a verdict, and a judgement without a diagnosis.
CREATE CONSTRAINT TRIGGER count_verdict AFTER UPDATE OF verdict, time_ms ON submissions INITIALLY DEFERRED
    FOR EACH ROW WHEN (OLD.verdict IS DISTINCT FROM NEW.verdict OR NEW.verdict = 'AC' AND OLD.time_ms <> NEW.time_ms)
    EXECUTE FUNCTION count_verdict();
CREATE CONSTRAINT TRIGGER count_mistake AFTER UPDATE OF diagnosis, current ON judgements INITIALLY DEFERRED
    FOR EACH ROW WHEN (OLD.diagnosis IS NOT NULL OR NEW.diagnosis IS NOT NULL)
    EXECUTE FUNCTION count_mistake();

SELECT recount();
