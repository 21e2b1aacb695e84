DROP INDEX tasks_of_problem;
DELETE FROM tasks WHERE problem_id = 0;
ALTER TABLE tasks ADD FOREIGN KEY (problem_id) REFERENCES problems;
