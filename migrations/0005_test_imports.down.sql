DROP INDEX tests_by_expected;
DROP TABLE test_imports;
