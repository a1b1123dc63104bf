// A file lies among the plan's files and was not read, or the folder holds a second plan.
//
// The verdict says nothing about what is in it.
//
// Severity: warning for a file with records, error when two files could each be the plan, and otherwise info
// Needs: census
// When: unread
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (file:Plangraph:Unread {plan: $plan}) WHERE file.kind IN ['file', 'plan']
RETURN file._place AS key, [file] AS about, [] AS items,
  CASE
    // A tracker has its own order of places, and reads the same file as plangraph.
    WHEN file._is_rival AND plan._tracker IS NULL THEN 'error'
    WHEN file._is_rival OR file._has_records THEN 'warning'
    ELSE 'info'
  END AS severity,
  CASE file.kind
    WHEN 'plan' THEN 'a second plan is in ' + CASE file.file WHEN '.' THEN 'this folder' ELSE file.file END
      + coalesce(' (' + file._format + ')', '') + CASE WHEN file._is_checked THEN '' ELSE ', and was not checked' END
    ELSE file.file + ' was not read: only ' + file._expected + ' is'
  END AS message,
  CASE
    WHEN file._is_checked AND plan._tracker THEN 'Remove it: the tracker reads only ' + file._read + '.'
    WHEN file._is_checked THEN 'Remove it, or ' + file._read + '.'
    WHEN file._is_rival THEN 'Only ' + file._read + ' was read. Remove one of the two, or name the one to check.'
    WHEN file.kind = 'plan' THEN 'To check it, name it, give its format with --format, or pass --all.'
    ELSE 'If it belongs to the plan, rename or move it.'
  END AS recommendation
