create index third_brain_lists on thoughts ((metadata ->> 'list_name')) where metadata ->> 'list_name' is not null;
create index third_brain_important on thoughts (seq_id) where metadata -> 'is_important' = 'true';
