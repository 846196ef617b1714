-- Adopted tables and other programs write metadata loosely. It is read here, once, into `labels`.
create function moment_or_null(written text) returns timestamptz language plpgsql stable strict as $$
begin
    return case when written ~ '^\d{4}-\d\d-\d\d' then written::timestamptz end;
exception when data_exception then
    return null;
end $$;

create function labels_of(t thoughts) returns labels language plpgsql stable as $$
declare
    m jsonb := t.metadata;
    written_type text := initcap(m ->> 'type');
    written_status text := initcap(m ->> 'status');
begin
    return row(
        t.seq_id::bigint,
        case when written_type in ('Task', 'Project', 'Admin', 'Idea') then written_type else 'Note' end,
        case when lower(m ->> 'domain') in ('work', 'home') then initcap(m ->> 'domain')
             else coalesce(nullif(m ->> 'domain', ''), 'Home') end,
        case when written_status in ('Review', 'Done', 'Cancelled', 'Retired') then written_status
             when written_status in ('Complete', 'Completed') then 'Done'
             when written_status = 'Canceled' then 'Cancelled'
             else 'New' end,
        coalesce(m ->> 'origin', 'said'),
        case jsonb_typeof(m -> 'topics')
             when 'array' then array_remove(texts(m -> 'topics'), null)
             when 'string' then array_remove(regexp_split_to_array(m ->> 'topics', '\s*,\s*'), '')
             else '{}' end,
        moment_or_null(left(m ->> 'target_date', 10))::date,
        coalesce(m -> 'date_is_default' = 'true', false),
        moment_or_null(m ->> 'remind_at'),
        m ->> 'source',
        m ->> 'source_id',
        m ->> 'thread',
        coalesce(t.created_at, now())::timestamptz,
        coalesce(t.updated_at, t.created_at, now())::timestamptz
    );
end $$;

-- Security definer, so that a program that may write an adopted table still can.
create function keep_labels() returns trigger language plpgsql security definer set search_path from current as $$
begin
    if tg_op = 'UPDATE' then
        delete from labels where seq_id = old.seq_id;
    end if;
    insert into labels select * from labels_of(new);
    return null;
end $$;

create trigger third_brain_labels after insert or update on thoughts
    for each row execute function keep_labels();

insert into labels
select l.* from thoughts t, labels_of(t) l where not exists (select from labels where seq_id = t.seq_id);

-- Appointments and the like, which pass by themselves and are never overdue.
create view events as select seq_id from thoughts where metadata -> 'is_event' = 'true';

-- A Filter (thought.py) as a condition on `labels l`. Text, so that each query gets its own best plan.
create function filter_condition(p_filter jsonb) returns text language sql stable as $$
    select coalesce(string_agg(
        case key
            when 'statuses' then format('l.status = any (%L::text[])', texts(value))
            when 'types' then format('l.type = any (%L::text[])', texts(value))
            when 'domains' then format('l.domain = any (%L::text[])', texts(value))
            when 'topics' then format('l.topics && %L::text[]', texts(value))
            when 'origins' then format('l.origin = any (%L::text[])', texts(value))
            when 'seq_ids' then format('l.seq_id = any (%L::bigint[])', texts(value))
            when 'due_from' then format('l.target_date >= %L', value #>> '{}')
            when 'due_to' then format('l.target_date <= %L', value #>> '{}')
            when 'events_from' then
                format('(l.target_date >= %L or l.seq_id not in (select seq_id from events))', value #>> '{}')
            when 'wording' then format(
                '(select concat_ws('' '', left(content, 200), array_to_string(l.topics, '' '')) ~* %L'
                ' from thoughts worded where worded.seq_id = l.seq_id)', replace(value #>> '{}', '\b', '\y')
            )
            when 'has_stated_date' then
                format('(l.target_date is not null and not l.date_is_default) = %L', value)
            when 'created_from' then format('l.created_at >= %L', value #>> '{}')
            when 'created_before' then format('l.created_at < %L', value #>> '{}')
            when 'updated_from' then format('l.updated_at >= %L', value #>> '{}')
            when 'updated_before' then format('l.updated_at < %L', value #>> '{}')
        end, ' and '), 'true')
    from jsonb_each(p_filter)
    where value not in ('null', '[]')
$$;
