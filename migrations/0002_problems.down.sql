DROP TABLE tests, problems, bodies;
