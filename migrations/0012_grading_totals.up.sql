-- Every grading so far, for /metrics, whichever process did it.
CREATE TABLE grading_totals (
    language text NOT NULL,
    verdict  verdict NOT NULL,
    -- These gradings took at most 2^bucket seconds.
    bucket   smallint NOT NULL,
    count    bigint NOT NULL,
    seconds  double precision NOT NULL,
    PRIMARY KEY (language, verdict, bucket)
);

CREATE FUNCTION count_grading() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    took double precision := greatest(extract(epoch FROM NEW.finished_at - NEW.started_at), 0.001);
BEGIN
    INSERT INTO grading_totals AS total
    SELECT NEW.language, j.verdict, greatest(ceil(ln(took) / ln(2)), -3), 1, took
    FROM judgements j WHERE j.id = NEW.judgement_id AND j.verdict IS NOT NULL
    ON CONFLICT (language, verdict, bucket) DO UPDATE SET count = total.count + 1, seconds = total.seconds + took;
    RETURN NULL;
END $$;

-- Deferred, so that it sees the verdict, and so that a frozen worker cannot hold a row that all share.
CREATE CONSTRAINT TRIGGER count_grading AFTER UPDATE OF finished_at ON tasks
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.kind = 'grade' AND OLD.finished_at IS NULL AND NEW.finished_at IS NOT NULL)
    EXECUTE FUNCTION count_grading();

CREATE INDEX tasks_failed ON tasks (finished_at) WHERE state = 'failed';
