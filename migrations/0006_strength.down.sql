DROP TABLE overturns, suggestions, catches, example_results;
