DROP INDEX tasks_failed;
DROP TRIGGER count_grading ON tasks;
DROP FUNCTION count_grading;
DROP TABLE grading_totals;
