DROP INDEX tasks_strength;
DROP TABLE overturns, suggestions, catches;
