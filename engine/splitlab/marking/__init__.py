"""`splitlab mark`: from the files that a class hands in to marks, feedback and a gradebook."""
