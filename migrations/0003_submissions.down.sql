DROP TABLE runs, judgements, sources, submissions;
DROP DOMAIN verdict;
