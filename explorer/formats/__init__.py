"""What users keep: links, scene files, lessons and exports."""
