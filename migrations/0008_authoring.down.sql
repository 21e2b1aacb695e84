DROP TABLE example_results, problem_images;
ALTER TABLE problems DROP COLUMN import_warnings;
