DROP TABLE grading_totals, workers, tasks;
DROP FUNCTION count_grading;
