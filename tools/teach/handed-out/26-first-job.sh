# Write your job script in this file. The task is in task.md, beside it.
