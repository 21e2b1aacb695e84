DROP TABLE test_imports, tests, problem_images, problems, bodies;
