-- A package is checked before any of it is stored, by tasks whose problem_id is 0.
ALTER TABLE tasks DROP CONSTRAINT tasks_problem_id_fkey;
CREATE INDEX tasks_of_problem ON tasks (problem_id, kind) WHERE judgement_id IS NULL;
