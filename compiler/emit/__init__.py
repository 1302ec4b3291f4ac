"""From the checked program to the files of a build."""
