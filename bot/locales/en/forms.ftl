## A form that was refused

reopen-form = Correct it
