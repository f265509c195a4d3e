## A form that was refused

reopen-form = Correct it

## The log

log-handed-to = { $who } hands the fire to { $gm }
