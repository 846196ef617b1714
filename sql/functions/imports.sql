create function find_imported(p_keys jsonb, p_aliases jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(i), '[]')
    from (
        select * from imported where key = any (texts(p_keys)::uuid[])
        union select * from imported where alias = any (texts(p_aliases)::uuid[])
    ) i
$$;

-- Refused when another import has written any of these records since `p_seen` was read.
create function put_imported(p_receipts jsonb, p_keys jsonb, p_aliases jsonb, p_seen jsonb)
returns void language plpgsql as $$
begin
    perform pg_advisory_xact_lock(hashtext('third_brain import'));
    if exists (
        select from jsonb_populate_recordset(null::imported, find_imported(p_keys, p_aliases)) i
        where i.marks is distinct from p_seen -> i.key::text
    ) then
        raise exception 'Another import is writing the same records. Try again.' using errcode = 'TB001';
    end if;
    insert into imported select * from jsonb_populate_recordset(null::imported, p_receipts)
    on conflict (key) do update
    set alias = excluded.alias, seq_id = excluded.seq_id, marks = excluded.marks, edited_at = excluded.edited_at;
end $$;
