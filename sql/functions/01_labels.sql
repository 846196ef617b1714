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

-- Thoughts from before clearances were stored have none. Their words, history or file show whether Work was chosen.
-- Words that changed after the choice were not cleared, and our own exports (which alone state date_is_default) held guesses.
create function was_chosen_for_work(p_seq_id bigint) returns boolean language plpgsql stable as $$
declare
    last changes;
begin
    if (select origin = 'journal' or origin = 'said' and content ~* '^\s*work\s*:|(^|\s)#work(?![\w/-])'
        from thoughts join labels using (seq_id) where seq_id = p_seq_id) then
        return true;
    end if;
    select * into last from changes
    where seq_id = p_seq_id and after ?| array['domain', 'content'] and (is_undoable or actor in ('import', 'vault'))
    order by id desc limit 1;
    if last.actor <> 'import' then
        return last.after ->> 'domain' is not distinct from 'Work' and not last.after ? 'content';
    end if;
    return exists (select from imported where seq_id = p_seq_id and marks ? 'domain' and not marks ? 'date_is_default');
end $$;

create function is_cleared_for_work(p_seq_id bigint, p_domain text, p_metadata jsonb) returns boolean language sql stable as $$
    select case when p_domain <> 'Work' then false
                else coalesce(p_metadata -> 'is_cleared_for_work' = 'true', was_chosen_for_work(p_seq_id)) end
$$;

create function is_work_a_guess(p_seq_id bigint) returns boolean language sql stable as $$
    select not is_cleared_for_work(seq_id, 'Work', metadata) from thoughts where seq_id = p_seq_id
$$;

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
            when 'list_name' then format(
                'l.seq_id in (select seq_id from thoughts where metadata ->> ''list_name'' = %L)', value #>> '{}'
            )
            when 'is_important' then
                format('(l.seq_id in (select seq_id from thoughts where metadata -> ''is_important'' = ''true'')) = %L', value)
            when 'has_stated_date' then
                format('(l.target_date is not null and not l.date_is_default) = %L', value)
            when 'is_held_back' then format('(l.domain = ''Work'' and is_work_a_guess(l.seq_id)) = %L', value)
            when 'created_from' then format('l.created_at >= %L', value #>> '{}')
            when 'created_before' then format('l.created_at < %L', value #>> '{}')
            when 'updated_from' then format('l.updated_at >= %L', value #>> '{}')
            when 'updated_before' then format('l.updated_at < %L', value #>> '{}')
        end, ' and '), 'true')
    from jsonb_each(p_filter)
    where value not in ('null', '[]')
$$;
